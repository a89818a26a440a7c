-- Repairs that cost more than twice what is usual for the part.
SELECT b.model, r.part, r.cost
FROM repairs r JOIN bikes b ON b.bike_id = r.bike_id
WHERE r.cost > (SELECT 2 * avg(u.cost) FROM repairs u WHERE u.part = r.part)
  AND b.model LIKE 'Cargo%';
