$schema: https://json-schema.org/draft/2020-12/schema
description: The keys of config.yaml, which explains them.
type: object
additionalProperties: false
properties:
  size: { type: [string, integer] }
  wordlist: { type: [string, integer], minLength: 1 }
  encoding: { type: [string, "null"] }
  lines: { enum: [first, last, all, whole, null] }
  column: { type: [string, integer, "null"] }
  alphabet: { type: [string, "null"] }
  title: &switch { enum: [true, false, "yes", "no", "true", "false", null] }
  names: *switch
  allow_loss: *switch
  without: { type: [string, "null"] }
  top: { type: [integer, "null"], minimum: 1, maximum: 100000 }
  min_score: { type: [integer, "null"], minimum: 1, maximum: 1000000000000 }
  min_length: { type: integer, minimum: 1, maximum: 63 }
  scoring:
    type: [string, object]
    minProperties: 1
    additionalProperties: { type: [integer, string] }
  shards: { type: [integer, "null"], minimum: 1, maximum: 100000 }
  only: { type: [string, integer, "null"] }
  memory_mb: { type: integer, minimum: 200 }
  seed: { type: integer, minimum: 0 }
  buckets: { type: [string, "null"] }
  fresh: *switch
  out: { type: [string, integer, "null"], minLength: 1 }
  proofs: { type: [array, "null"], items: { type: object } }
