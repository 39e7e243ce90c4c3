# Only `x-item-schema` refers to this schema, and the linter does not follow extensions.
../openapi/openapi.json:
  no-unused-components:
    - '#/components/schemas/ExportedReplay'
