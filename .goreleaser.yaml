# Archives for people who have no Go. To try it: goreleaser release --snapshot --clean
version: 2
project_name: regola

builds:
  - main: ./cmd/regola
    env: [CGO_ENABLED=0]
    # --version prints what the Go tool stamps from the tag or the commit.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]

archives:
  - name_template: '{{ .ProjectName }}_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README*
      - LICENSE*
      - docs
      - rulesets/**/*.rules

checksum:
  name_template: checksums.txt
