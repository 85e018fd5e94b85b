variables:
  # SET THIS to the git address of statblock. End it with @TAG to stay on one version.
  # An address with a login goes in a masked CI/CD variable of the same name instead.
  STATBLOCK_SOURCE: ""
  STATBLOCK_CACHE_DIR: .statblock-cache

pdfs:
  image: python:3.13
  cache:
    key: statblock
    paths: [.statblock-cache]
  script:
    - |
      if [ -z "$STATBLOCK_SOURCE" ]; then
        echo "Set STATBLOCK_SOURCE in .gitlab-ci.yml to the git address of statblock."
        exit 1
      fi
      python -m pip install "git+${STATBLOCK_SOURCE#git+}"
    - apt-get update -qq && apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
    # The first check marks lines in a merge request. The second is for the log, and decides.
    - statblock check --output-format gitlab > code-quality.json || true
    - statblock check
    - statblock fmt --check
    - statblock build --output build
  artifacts:
    name: pdfs
    when: always
    paths: [build]
    reports:
      codequality: code-quality.json
