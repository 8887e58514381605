FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/cellbot uv sync --locked --no-dev --no-editable

FROM python:3.12-slim
COPY --from=build /opt/cellbot /opt/cellbot
RUN useradd --create-home --home-dir /data cellbot
USER cellbot
WORKDIR /data
# /data holds cellbot.toml, the skills, the embedded model and, without PostgreSQL, the database.
VOLUME /data
# A Kubernetes Service named cellbot overwrites CELLBOT_PORT with tcp://…, which Cellbot then reads as 3000.
ENV PATH=/opt/cellbot/bin:$PATH CELLBOT_HOST=0.0.0.0 CELLBOT_PORT=3000
EXPOSE 3000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import os, urllib.request; port = os.environ['CELLBOT_PORT']; urllib.request.urlopen(f\"http://127.0.0.1:{port if port.isdigit() else 3000}/healthz\", timeout=5)"]
ENTRYPOINT ["cellbot"]
CMD ["run"]
