# docker build -t boggle . && docker run --rm -v "$PWD:/data" boggle --size 3x3
ARG BASE=debian:bookworm-slim

FROM $BASE AS python
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    gcc git libc6-dev python3-dev python3-venv
COPY . /source
# With .git there, the build stamps its commit on each record that the image makes.
RUN python3 -m venv /opt/boggle \
    && PIP_CONSTRAINT=/source/constraints.txt /opt/boggle/bin/pip install --no-cache-dir /source

FROM python
COPY --from=build /opt/boggle /opt/boggle
ENV PATH=/opt/boggle/bin:$PATH
WORKDIR /data
ENTRYPOINT ["boggle", "prove"]
