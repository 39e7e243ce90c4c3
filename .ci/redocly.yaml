extends:
  - recommended-strict
rules:
  # The project has not chosen a licence.
  info-license: off
  info-license-strict: off
