# Copy this folder to add your site's slurm_partition or slurm_account under default-resources.
executor: slurm
jobs: 500
local-cores: 2
retries: 3
latency-wait: 60
