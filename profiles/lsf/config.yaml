# LSF.
executor: boggle
boggle-submit: >-
  bsub -J boggle -o "$logs/%J.log" -M "${mem_mb}MB" -R "rusage[mem=${mem_mb}MB]" -W "$runtime" < "$1"
boggle-queue: bjobs -a -noheader -o 'jobid stat' | sed -E '/DONE|EXIT/d'
boggle-cancel: bkill "$@"

jobs: 500
local-cores: 2
retries: 3
latency-wait: 60
