"""Makes this folder a package, so that mypy can tell its motion.py from the rig's."""
