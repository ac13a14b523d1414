# Proves which Boggle board scores most. config.yaml says what to prove.

from snakemake.utils import min_version

min_version("9.27")


include: "rules/common.smk"
include: "rules/words.smk"
include: "rules/plan.smk"
include: "rules/bound.smk"
include: "rules/verify.smk"


rule all:
    default_target: True
    input:
        proofs.targets,
