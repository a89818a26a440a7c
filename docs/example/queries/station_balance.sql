-- Small stations that lose bikes over a week.
SELECT station, sum(bikes) AS balance
FROM (
  SELECT from_station AS station, -1 AS bikes, trip_date FROM trips
  UNION ALL
  SELECT to_station, 1, trip_date FROM trips WHERE to_station IS NOT NULL
) moves
WHERE trip_date BETWEEN DATE '2024-06-03' AND DATE '2024-06-09'
  AND station IN (SELECT station_id FROM stations WHERE docks < 15)
GROUP BY station
HAVING sum(bikes) < 0;
