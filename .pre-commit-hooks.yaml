- id: so_long
  name: so_long lint
  description: Check .ber maps, stories and adventures.
  # pre-commit's own Rust support cannot install from a workspace.
  entry: hooks/lint --skip-unrelated
  language: script
  files: '(?i:\.ber)$|(^|[/.])story\.json$|(^|/)(locations|items|itemTargets)\.json$'
  require_serial: true
