"""How every table-side game is shown: its scene, sheets and words."""
