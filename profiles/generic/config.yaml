# PBS. For another scheduler, copy this folder and change the commands: see docs/clusters.md.
executor: boggle
boggle-submit: >-
  qsub -V -N boggle -j oe -o "$logs/"
  -l "select=1:ncpus=1:mem=${mem_mb}mb,walltime=$((runtime * 60))" "$1"
boggle-queue: qstat -u "$(id -un)"
boggle-cancel: qdel "$@"

jobs: 500
local-cores: 2
retries: 3
latency-wait: 60
