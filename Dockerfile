FROM python:3.11-slim-bookworm

# For `semmed backup` and `semmed restore`; its version matches the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home semmed \
    && install --directory --owner semmed /data

# The network's own root certificates, for pip here and for SemMed later.
COPY deploy/ /usr/local/share/ca-certificates/
RUN update-ca-certificates
ENV PIP_CERT=/etc/ssl/certs/ca-certificates.crt

COPY requirements.txt /source/
RUN pip install --no-cache-dir --no-deps --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source

USER semmed
WORKDIR /data
ENV SEMMED_HOME=/data SEMMED_HOST=0.0.0.0
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["semmed"]
CMD ["serve"]
