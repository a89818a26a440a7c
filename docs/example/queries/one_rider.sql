SELECT name, tariff FROM riders WHERE rider_id = 42;
