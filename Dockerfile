# docker build -t boggle . && docker run --rm -v "$PWD:/data" boggle --size 3x3
ARG BASE=python:3.15-slim

FROM $BASE AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc git libc6-dev
COPY . /source
# With .git there, the build stamps its commit on each record that the image makes.
RUN python3 -m venv /opt/boggle \
    && PIP_CONSTRAINT=/source/constraints.txt /opt/boggle/bin/pip install --no-cache-dir /source

FROM $BASE
COPY --from=build /opt/boggle /opt/boggle
ENV PATH=/opt/boggle/bin:$PATH
WORKDIR /data
ENTRYPOINT ["boggle", "prove"]
