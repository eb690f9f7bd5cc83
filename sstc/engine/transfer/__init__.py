"""Transfer: cutting fragments from the examples along their translation elements, and scoring them."""
