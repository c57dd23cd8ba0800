# Stands in for the public postgres image, as far as the examples use it.
FROM realbox:1
ENV PATH=/usr/lib/postgresql/15/bin:$PATH PGDATA=/var/lib/postgresql/data PGHOST=/tmp
RUN install -d -o postgres -m 700 $PGDATA
USER postgres
COPY --chmod=755 <<'END' /entrypoint.sh
#!/bin/sh -e
if [ ! -f "$PGDATA/PG_VERSION" ]; then
  printenv POSTGRES_PASSWORD | initdb --no-sync -E UTF8 -A trust --pwfile /dev/stdin
  echo 'host all all all password' >>"$PGDATA/pg_hba.conf"
  cat /docker-entrypoint-initdb.d/*.sql 2>/dev/null | postgres --single -j postgres
fi
exec postgres -k /tmp -c listen_addresses='*'
END
CMD ["/entrypoint.sh"]
