# PBS as it stands. For SGE or LSF, copy this folder and swap in their lines below.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -N boggle -l select=1:ncpus=1:mem={resources.mem_mb}mb,walltime=$(({resources.runtime} * 60))
cluster-generic-cancel-cmd: qdel
# A job that the scheduler kills cannot say so itself, so ask whether it is still known.
cluster-generic-status-cmd: sh -c 'qstat "$0" >/dev/null 2>&1 && echo running || echo success'

# SGE:
#   submit: qsub -terse -V -cwd -N boggle -l h_vmem={resources.mem_mb}M,h_rt=$(({resources.runtime} * 60))
#   status: sh -c 'qstat -j "$0" >/dev/null 2>&1 && echo running || echo success'
# LSF:
#   submit: sh -c 'bsub -J boggle -M {resources.mem_mb}MB -W {resources.runtime} "$0" | grep -o "[0-9]\+" | head -1'
#   status: sh -c 'bjobs -noheader -o stat "$0" | grep -qE "PEND|RUN|SUSP" && echo running || echo success'
#   cancel: bkill

jobs: 500
local-cores: 2
retries: 3
# A job that ends without its output fails after this wait, and is retried.
latency-wait: 60
