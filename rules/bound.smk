# From the plan and the trie to the records of one shard's classes.
#
# The records go into the ledger as they are made. Snakemake deletes the outputs of a job that
# fails, so the only output is a receipt.


rule bound:
    input:
        plan=PATTERNS.plan,
        trie=PATTERNS.trie,
        redo=redo_if_stale(PATTERNS.receipt),
    output:
        receipt=PATTERNS.receipt,
    log:
        PATTERNS.log_of("{shard}"),
    priority: 1
    resources:
        mem_mb=lambda wildcards, attempt: (
            (proofs[wildcards.out].settings.memory_mb + SNAKEMAKE_MB) * attempt
        ),
        runtime=lambda wildcards, input, attempt: (
            minutes(input.plan, int(wildcards.shard)) * attempt
        ),
    params:
        settings=settings,
    shell:
        "{STAGE} bound {wildcards.out:q} --settings {params.settings:q} --plan {input.plan:q}"
        " --trie {input.trie:q} --receipt {output.receipt:q} --shard {wildcards.shard} 2> {log:q}"
