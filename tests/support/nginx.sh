# shellcheck shell=bash
# An nginx of a test's or a benchmark's own, on loopback, with its files in ./nginx.

PATH=$PATH:/usr/sbin

# nginx_start HTTP_DIRECTIVES SERVER_DIRECTIVES: sets NGINX_PID, and the addresses HTTP, HTTPS
# (which offers HTTP/2) and H2C (HTTP/2 without TLS). The certificate, nginx/cert.pem, is for
# 127.0.0.1 and shop.test. The caller must see to nginx_stop.
nginx_start() {
    local attempt port
    mkdir -p nginx
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
        -subj /CN=test -addext 'subjectAltName=IP:127.0.0.1,DNS:shop.test' \
        -keyout nginx/key.pem -out nginx/cert.pem 2>/dev/null
    for ((attempt = 0; attempt < 5; attempt++)); do
        # Below the ports that the kernel hands out.
        port=$((10000 + SRANDOM % 7000 * 3))
        export HTTP=http://127.0.0.1:$port HTTPS=https://127.0.0.1:$((port + 1))
        export H2C=http://127.0.0.1:$((port + 2))
        nginx_configuration "$port" "$1" "$2" >nginx/nginx.conf
        nginx -p "$PWD/nginx/" -c nginx.conf 2>nginx/stderr &
        NGINX_PID=$!
        # It writes this file once it has the ports.
        while [[ ! -s nginx/pid ]] && kill -0 "$NGINX_PID" 2>/dev/null; do sleep 0.01; done
        if [[ -s nginx/pid ]]; then return; fi
    done
    fail "nginx did not start: $(cat nginx/stderr)"
}

nginx_configuration() {
    cat <<END
daemon off;
master_process off;
pid pid;
error_log stderr;
worker_rlimit_nofile $(ulimit -Hn);
events { worker_connections 8192; }
http {
    $(printf '%s_temp_path temporary; ' client_body proxy fastcgi uwsgi scgi)
    ssl_certificate cert.pem;
    ssl_certificate_key key.pem;
    ssl_protocols TLSv1.2 TLSv1.3;
    $2
    server {
        listen 127.0.0.1:$1 backlog=4096;
        listen 127.0.0.1:$(($1 + 1)) ssl http2 backlog=4096;
        listen 127.0.0.1:$(($1 + 2)) http2 backlog=4096;
        ${3//@PORT@/$1}
    }
}
END
}

# nginx_stop [SIGNAL]: with the default, TERM, its logs are then whole.
# shellcheck disable=SC2120
nginx_stop() {
    if [[ ! ${NGINX_PID:-} ]]; then return; fi
    kill -s "${1:-TERM}" "$NGINX_PID"
    kill -s CONT "$NGINX_PID" 2>/dev/null || true
    wait "$NGINX_PID" 2>/dev/null || true
    rm -f nginx/pid
    NGINX_PID=
}
