# Snakemake reads this on every run, beside any profile that you name.

# Paths carry the settings, so a new release of the rules redoes nothing.
rerun-triggers: mtime
# Outputs appear whole or not at all, and are checked before each run.
ignore-incomplete: true
keep-incomplete: true
# Each proof's folder has a lock that dies with its process.
nolock: true
keep-going: true
scheduler: greedy
# All but source-cache, which would need a home folder that can be written.
shared-fs-usage:
  [persistence, input-output, software-deployment, software-deployment-cache, sources, storage-local-copies]
