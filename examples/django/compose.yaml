name: shop

x-app: &app
  build: .
  environment:
    DB_HOST: db
    DB_PASSWORD: postgres
  volumes:
    - ./shop:/app/shop

services:
  db:
    image: postgres:17
    container_name: shop-db
    environment:
      POSTGRES_PASSWORD: postgres
    ports:
      - "5432:5432"
    volumes:
      - pgdata:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1
      interval: 5s

  migrate:
    <<: *app
    command: python manage.py migrate
    depends_on:
      db: { condition: service_healthy }

  web:
    <<: *app
    ports:
      - "8000:8000"
    depends_on:
      migrate: { condition: service_completed_successfully }

volumes:
  pgdata:
    name: shop_pgdata
