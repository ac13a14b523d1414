# One machine, all of its cores.
cores: all
retries: 1
