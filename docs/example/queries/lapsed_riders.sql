-- Subscribers who have not ridden since the summer.
SELECT r.rider_id, r.name
FROM riders r
WHERE r.tariff IN ('annual', 'student')
  AND NOT EXISTS (
    SELECT 1 FROM trips t WHERE t.rider_id = r.rider_id AND t.trip_date > DATE '2024-08-31')
ORDER BY r.joined_on;
