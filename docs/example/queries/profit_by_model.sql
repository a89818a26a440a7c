WITH earned AS (
  SELECT bike_id, sum(fare) AS amount FROM trips GROUP BY bike_id
), spent AS (
  SELECT bike_id, sum(cost) AS amount FROM repairs GROUP BY bike_id
)
SELECT b.model,
       sum(coalesce(e.amount, 0) - coalesce(s.amount, 0)) AS profit,
       rank() OVER (ORDER BY sum(e.amount) DESC) AS place
FROM bikes b
LEFT JOIN earned e ON e.bike_id = b.bike_id
LEFT JOIN spent s ON s.bike_id = b.bike_id
GROUP BY b.model
HAVING count(*) >= 100;
