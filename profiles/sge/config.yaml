# Grid Engine. It asks for mem_free, since h_vmem would also count memory that is only mapped.
executor: boggle
boggle-submit: >-
  qsub -terse -V -cwd -N boggle -j y -o "$logs/" -l "mem_free=${mem_mb}M,h_rt=$((runtime * 60))" "$1"
# A job in the state Eqw would wait for ever, so it counts as lost.
boggle-queue: qstat | sed '/ Eqw /d'
boggle-cancel: qdel "$@"

jobs: 500
local-cores: 2
retries: 3
latency-wait: 60
