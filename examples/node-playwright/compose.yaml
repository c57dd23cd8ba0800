name: todos

services:
  db:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: postgres
    volumes:
      - ./db/schema.sql:/docker-entrypoint-initdb.d/schema.sql:ro
      - pgdata:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1
      interval: 5s

  web:
    build: .
    environment:
      DATABASE_URL: postgres://postgres:postgres@db/postgres
    ports:
      - "3000:3000"
    depends_on:
      db: { condition: service_healthy }
    develop:
      watch:
        - { action: sync+restart, path: ./src, target: /app/src }
        - { action: rebuild, path: package.json }

volumes:
  pgdata:
