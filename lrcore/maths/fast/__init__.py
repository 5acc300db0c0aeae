"""The machinery behind `optimum`: the same J and the same Newton step, arranged for speed.

Students need not read this package; `lrcore.maths.solvers` has the plain versions.
"""
