"""Everything that builds, prints and measures the guide. Each folder imports only those below it.

evidence/   recordings, benchmarks and measurements
course/     the slides, exercises, homework, book and formula sheet
site/       what `mkdocs build` runs
tools/      Node, the browser and the lock files
"""
