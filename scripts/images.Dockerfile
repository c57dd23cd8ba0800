FROM debian:bookworm-slim AS busybox
RUN apt-get update && apt-get install -y --no-install-recommends busybox-static \
  && mkdir -p /out/bin /out/etc /out/tmp /out/www && chmod 1777 /out/tmp && echo ok >/out/www/health \
  && cp /bin/busybox /out/bin/ \
  && for applet in $(busybox --list); do [ -e /out/bin/$applet ] || ln -s busybox /out/bin/$applet; done

FROM scratch AS testbox
COPY --from=busybox /out/ /

FROM debian:bookworm-slim AS realbox
RUN apt-get update && apt-get install -y --no-install-recommends postgresql redis-server nginx-light nodejs node-pg curl

FROM debian:bookworm-slim AS mariabox
RUN apt-get update && apt-get install -y --no-install-recommends mariadb-server-core mariadb-client-core

FROM debian:trixie-slim AS pythonbox
RUN apt-get update && apt-get install -y --no-install-recommends python-is-python3 python3-django python3-psycopg

FROM debian:bookworm-slim AS redmine
RUN echo redmine redmine/instances/default/dbconfig-install boolean false | debconf-set-selections && apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends redmine redmine-pgsql puma curl
