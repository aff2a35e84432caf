# From the root of the checkout: docker build -f docker/Dockerfile -t lair .
# BASE is a Debian 12 or 13.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/packages.sh scripts/
RUN ["bash", "-ec", "source scripts/packages.sh; install_packages build web package"]
COPY client_test/web/package*.json client_test/web/.npmrc client_test/web/
COPY client_test/web/tools client_test/web/tools
RUN node client_test/web/tools/install.js
COPY . .
ARG LAIR_JOBS
RUN --mount=type=cache,id=lair-ccache,target=/root/.cache/ccache ./dev package

FROM ${BASE}
# The package names the libraries that it needs.
RUN --mount=type=bind,from=build,source=/src/build/package,target=/mnt \
    apt-get -q update \
    && DEBIAN_FRONTEND=noninteractive apt-get -q install --yes --no-install-recommends /mnt/lair_*.deb \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 lair \
    && useradd --uid 10001 --gid lair --no-log-init --home-dir /data --shell /usr/sbin/nologin lair \
    && install -d --owner lair --group lair /data \
    && mkdir /worlds

# A made-up admin token goes under TMPDIR, and /dev/shm is writable even when the root is not.
ENV LAIR_BIND=0.0.0.0 LAIR_DATA=/data TMPDIR=/dev/shm
# Numbers, so that Kubernetes can tell that it is not root.
USER 10001:10001
VOLUME /data
# A world that is mounted here is found by its folder's name.
WORKDIR /worlds
EXPOSE 7777 7780
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["lair", "health"]
ENTRYPOINT ["lair"]
CMD ["serve"]
