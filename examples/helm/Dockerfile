FROM busybox:1.37
COPY site /srv
USER 65534
CMD ["httpd", "-f", "-v", "-p", "8080", "-h", "/srv"]
