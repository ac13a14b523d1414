# Slurm. Copy this folder to add your site's slurm_partition or slurm_account:
#     default-resources: { slurm_partition: long, slurm_account: words }
executor: boggle
boggle-submit: >-
  sbatch --parsable --job-name=boggle --mem="$mem_mb" --time="$runtime" --output="$logs/%j.log"
  ${slurm_partition:+"--partition=$slurm_partition"} ${slurm_account:+"--account=$slurm_account"}
  $slurm_extra "$1"
boggle-queue: squeue --me --all --noheader --format=%A
boggle-cancel: scancel "$@"

jobs: 500
local-cores: 2
retries: 3
latency-wait: 60
