"""Map files become a network of facts, the network becomes routes, and a route becomes guidance."""
