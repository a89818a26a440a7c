-- A bicycle-sharing service.

CREATE TABLE cities (
  city_id INT NOT NULL,
  name STRING,
  country STRING
);

CREATE TABLE stations (
  station_id INT NOT NULL,
  city_id INT,
  name STRING,
  docks INT
);

CREATE TABLE riders (
  rider_id BIGINT NOT NULL,
  city_id INT,
  name STRING,
  tariff STRING,
  joined_on DATE
);

CREATE TABLE bikes (
  bike_id INT NOT NULL,
  model STRING,
  is_electric BOOLEAN,
  bought_on DATE
);

CREATE TABLE trips (
  trip_id BIGINT NOT NULL,
  rider_id BIGINT,
  bike_id INT,
  from_station INT,
  to_station INT,
  trip_date DATE,
  minutes INT,
  fare DECIMAL(7, 2)
);

CREATE TABLE repairs (
  repair_id BIGINT NOT NULL,
  bike_id INT,
  part STRING,
  repaired_on DATE,
  cost DECIMAL(7, 2)
);

ALTER TABLE cities ADD CONSTRAINT cities_key PRIMARY KEY (city_id) RELY;
ALTER TABLE stations ADD CONSTRAINT stations_key PRIMARY KEY (station_id) RELY;
ALTER TABLE riders ADD CONSTRAINT riders_key PRIMARY KEY (rider_id) RELY;
ALTER TABLE bikes ADD CONSTRAINT bikes_key PRIMARY KEY (bike_id) RELY;
ALTER TABLE trips ADD CONSTRAINT trips_key PRIMARY KEY (trip_id) RELY;
ALTER TABLE trips ADD CONSTRAINT trips_rider FOREIGN KEY (rider_id) REFERENCES riders (rider_id) RELY;
ALTER TABLE trips ADD CONSTRAINT trips_bike FOREIGN KEY (bike_id) REFERENCES bikes (bike_id) RELY;
