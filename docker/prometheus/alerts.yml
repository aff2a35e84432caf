# docs/hosting/monitoring.md says what to do about each.
groups:
  - name: lair
    rules:
      - alert: LairDown
        expr: up{job="lair"} == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: The server does not answer. }

      - alert: LairThreadHung
        expr: lair_threads_hung > 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: A tick thread has stopped. }

      - alert: LairTicksDropped
        expr: rate(lair_ticks_dropped_total[5m]) / rate(lair_ticks_total[5m]) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations: { summary: Games run slow. }

      - alert: LairTicksLate
        expr: histogram_quantile(0.99, rate(lair_tick_lateness_seconds_bucket[5m])) > 0.025
        for: 10m
        labels: { severity: warning }
        annotations: { summary: Ticks start over 25 ms late. }

      - alert: LairClientsBehind
        expr: rate(lair_snapshots_skipped_total[5m]) > rate(lair_snapshots_total[5m]) / 4 and lair_players >= 10
        for: 10m
        labels: { severity: warning }
        annotations: { summary: Clients miss over a fifth of their snapshots. }

      - alert: LairRoomFailed
        expr: increase(lair_room_failures_total[15m]) > 0
        labels: { severity: warning }
        annotations: { summary: An internal error closed a room. }

      - alert: LairReloadFailed
        expr: increase(lair_reloads_total{result="failed"}[15m]) > 0
        labels: { severity: warning }
        annotations: { summary: The world files did not load. }

      - alert: LairRoomsNearLimit
        expr: lair_rooms / lair_rooms_limit > 0.9
        for: 5m
        labels: { severity: warning }
        annotations: { summary: Few more rooms can open. }

      - alert: LairFilesNearLimit
        expr: process_open_fds{job="lair"} / process_max_fds > 0.8
        for: 5m
        labels: { severity: warning }
        annotations: { summary: Few more clients can connect. }

      - alert: LairTokensRefused
        expr: >-
          sum without (reason) (rate(lair_closes_total{reason=~"token_.*"}[5m])) > rate(lair_joins_total[5m]) + 0.05
        for: 10m
        labels: { severity: warning }
        annotations: { summary: More tokens are refused than accepted. }

      - alert: LairStillDraining
        expr: lair_draining == 1
        for: 1h
        labels: { severity: warning }
        annotations: { summary: Nobody has been able to join for an hour. }

      - alert: LairNotDurable
        expr: lair_rooms_not_durable + lair_results_waiting > 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: The journal cannot be written. }

      - alert: LairRestarted
        expr: changes(process_start_time_seconds{job="lair"}[15m]) > 0
        labels: { severity: warning }
        annotations: { summary: The server has restarted. }

      # A loss that is counted before a run's first scrape need not show as an increase.
      - alert: LairResultsMissed
        expr: >-
          increase(lair_results_missed_total[15m]) > 0
          or lair_results_missed_total > 0 and time() - process_start_time_seconds{job="lair"} < 15 * 60
        labels: { severity: critical }
        annotations: { summary: The backend may have missed results. }

      - alert: LairStoreDown
        expr: lair_store_up == 0
        for: 30s
        labels: { severity: critical }
        annotations: { summary: Characters cannot be loaded or saved. }

      # Such as a full disk, under which a database still answers.
      - alert: LairStoreFailing
        expr: increase(lair_store_failures_total[1m]) > 5 and lair_store_up == 1
        for: 2m
        labels: { severity: critical }
        annotations: { summary: The store of characters refuses some calls. }
