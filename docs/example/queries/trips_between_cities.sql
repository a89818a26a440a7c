-- Rides by visitors from one city to another, with subtotals.
SELECT origin.name AS from_city,
       destination.name AS to_city,
       count(DISTINCT r.rider_id) AS visitors,
       avg(CASE WHEN b.is_electric THEN t.minutes END) AS electric_minutes
FROM trips t
JOIN riders r ON r.rider_id = t.rider_id
JOIN bikes b ON b.bike_id = t.bike_id
JOIN stations s1 ON s1.station_id = t.from_station
JOIN stations s2 ON s2.station_id = t.to_station
JOIN cities origin ON origin.city_id = s1.city_id
JOIN cities destination ON destination.city_id = s2.city_id
JOIN cities home ON home.city_id = r.city_id
WHERE origin.city_id <> destination.city_id
  AND home.country <> origin.country
  AND t.minutes BETWEEN 20 AND 180
GROUP BY ROLLUP (origin.name, destination.name);
