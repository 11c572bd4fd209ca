services:
  stepmark:
    build: .
    image: stepmark
    restart: unless-stopped
    init: true
    # Requests in flight get 20 seconds, and then jobs get 5.
    stop_grace_period: 30s
    ports:
      # For this machine only, where a reverse proxy can add HTTPS.
      - "${STEPMARK_LISTEN:-127.0.0.1:4400}:4400"
    environment:
      STEPMARK_PUBLIC_URL: ${STEPMARK_PUBLIC_URL:-}
      STEPMARK_TRUST_PROXY: ${STEPMARK_TRUST_PROXY:-}
      STEPMARK_LOG_LEVEL: ${STEPMARK_LOG_LEVEL:-info}
      STEPMARK_BACKUP_EVERY: ${STEPMARK_BACKUP_EVERY-1d}
      STEPMARK_BACKUP_KEEP: ${STEPMARK_BACKUP_KEEP:-7}
      STEPMARK_BACKUP_DIR: /backups
    extra_hosts:
      # So that a model served on this machine can be reached. Only Docker Desktop has the name by itself.
      - host.docker.internal:host-gateway
    volumes:
      - data:/data
      - backups:/backups
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
  backups:
