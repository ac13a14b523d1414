from boggle.cli import main

main()
