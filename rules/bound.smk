# From the plan and the trie to the boards of one shard.


def bound_inputs(wildcards):
    """A finished shard has none, so it stands even if the plan or the trie is made again."""
    proof = proofs[wildcards.out]
    return [] if proof.shard(int(wildcards.shard)).exists() else [proof.plan, proof.trie]


rule bound:
    input:
        bound_inputs,
    output:
        "{out}work/shards-{key}/{shard}.jsonl",
    log:
        "{out}work/shards-{key}/{shard}.log",
    resources:
        mem_mb=lambda wildcards, attempt: proofs[wildcards.out].settings.memory_mb * attempt,
        runtime=lambda wildcards, input, attempt: (
            proofs.minutes(wildcards.out, int(wildcards.shard)) * attempt
        ),
    shell:
        "{STAGE} bound {wildcards.out:q}. --shard {wildcards.shard} 2> {log:q}"
