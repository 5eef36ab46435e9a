"""Finding tables: on the LAN by multicast DNS, or at a party through its directory."""
