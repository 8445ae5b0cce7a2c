web: gunicorn "inkling.app:create_app()" -k gevent -w 1 --worker-connections 10000 --bind 0.0.0.0:${PORT:-8000}
