apiVersion: 1
providers:
  - name: lair
    type: file
    options: { path: /etc/grafana/provisioning/dashboards }
