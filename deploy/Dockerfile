# From the root of the checkout: docker build -f deploy/Dockerfile -t fightlog .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml hatch_build.py README.md .npmrc package.json package-lock.json tsconfig.json ./
COPY schemas schemas
COPY server server
COPY clients clients
RUN python -m venv /opt/fightlog && /opt/fightlog/bin/pip install --no-cache-dir .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin fightlog \
    && install -d -o fightlog -g fightlog -m 700 /data
COPY --from=build /opt/fightlog /opt/fightlog
ENV PATH=/opt/fightlog/bin:$PATH FIGHTLOG_HOME=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/readyz')"]
ENTRYPOINT ["fightlog"]
CMD ["serve", "--host", "0.0.0.0"]
