"""A typed ``[position]``: reading one, the values that it gives, what it leaves out, and writing one."""
