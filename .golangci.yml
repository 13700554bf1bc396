version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color] # NO_COLOR
    errcheck:
      exclude-functions:
        # Output goes through buffers whose error is checked once, on flush.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*database/sql.Rows).Close
    staticcheck:
      # Errors are whole sentences for people, so they start with a capital.
      checks: [all, -ST1005]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
    depguard:
      rules:
        rule-sets-are-pure:
          files: ["**/internal/rules/*/*.go", "!$test"]
          list-mode: strict
          allow:
            - cmp
            - fmt
            - maps
            - math/big
            - slices
            - strconv
            - strings
            - sync
            - github.com/spelltoll/spelltoll/internal/engine$
        engine-imports-nothing-above-it:
          files: ["**/internal/engine/*.go", "!$test"]
          deny:
            - pkg: github.com/spelltoll/spelltoll
        core-knows-no-rule-set-or-front-end:
          files: ["**/internal/odds/**", "**/internal/store/**", "**/internal/script/**", "**/internal/homebrew/**", "!$test"]
          deny:
            - pkg: github.com/spelltoll/spelltoll/internal/campaign
            - pkg: github.com/spelltoll/spelltoll/internal/rules
            - pkg: github.com/spelltoll/spelltoll/internal/cli
            - pkg: github.com/spelltoll/spelltoll/internal/web
            - pkg: github.com/spelltoll/spelltoll/internal/api
        front-ends-know-no-rule-set-by-name:
          files: ["**/internal/campaign/**", "**/internal/cli/**", "**/internal/web/**", "**/internal/api/**", "!$test"]
          deny:
            - pkg: github.com/spelltoll/spelltoll/internal/rules/
formatters:
  enable:
    - gofmt
