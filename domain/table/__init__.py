"""A table of free pieces: its kit, state, facts and words. The open table and the table-side games share it."""
