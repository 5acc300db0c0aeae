from lrcore.course.cli import main

main()
