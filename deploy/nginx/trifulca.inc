# What the HTTPS server of either configuration needs. It goes beside nginx.conf, in /etc/nginx.
ssl_protocols TLSv1.2 TLSv1.3;
ssl_session_cache shared:trifulca:10m;

proxy_http_version 1.1;
proxy_set_header Upgrade $http_upgrade;
proxy_set_header Connection $trifulca_connection;
# With its port, since the server compares it with each page's Origin.
proxy_set_header Host $http_host;
# The server believes these three, so none may come from the client.
proxy_set_header X-Forwarded-For $remote_addr;
proxy_set_header X-Forwarded-Proto $scheme;
proxy_set_header X-Forwarded-Host "";
proxy_connect_timeout 2s;

# Prometheus asks each server directly.
location ~ ^(/node\d+)?/metrics$ {
    return 404;
}
