"""Heavy work, such as imports and exports, in one bounded queue outside the process that takes orders."""
