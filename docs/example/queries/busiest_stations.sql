-- The ten Dutch stations that earned most in 2024.
SELECT s.name, count(*) AS trips, sum(t.fare) AS revenue
FROM trips t, stations s, cities c
WHERE t.from_station = s.station_id
  AND s.city_id = c.city_id
  AND c.country = 'NL'
  AND t.trip_date >= DATE '2024-01-01'
GROUP BY s.name
ORDER BY revenue DESC
LIMIT 10;
