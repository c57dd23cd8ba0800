FROM debian:bookworm-slim AS busybox
RUN apt-get update && apt-get install -y --no-install-recommends busybox-static \
  && mkdir -p /out/bin /out/etc /out/tmp /out/www && chmod 1777 /out/tmp && echo ok >/out/www/health \
  && cp /bin/busybox /out/bin/ \
  && for applet in $(busybox --list); do [ -e /out/bin/$applet ] || ln -s busybox /out/bin/$applet; done

FROM scratch AS testbox
COPY --from=busybox /out/ /

FROM debian:bookworm-slim AS realbox
RUN apt-get update && apt-get install -y --no-install-recommends postgresql redis-server nginx-light nodejs node-pg curl
