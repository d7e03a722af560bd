# Build it on Debian 12, after ci/setup.sh:
#   rattler-build build --recipe ci/package/conda --channel conda-forge
package:
  name: perfward
  version: 1.0.0

source:
  path: ../../..

build:
  script: build.sh

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - cmake
    - make
    - pkg-config
  host:
    - cairo
    - elfutils
    - expat
    - libiconv
    - libsqlite
    - papi
    - pcre2
  run:
    - ccache
    - git
    - papi

about:
  summary: A performance regression harness
