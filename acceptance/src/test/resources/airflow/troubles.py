"""DAGs that go wrong in the ways that RealAirflowTest checks. The test fills in the two times."""
from datetime import datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, Asset, task

FIRED = datetime.fromisoformat("FIRED_AT")
LATER = datetime.fromisoformat("LATER_AT")
LEDGER = Asset("ledger")


def daily(name, at=FIRED, **options):
    return DAG(name, schedule=f"{at.minute} {at.hour} * * *", start_date=at - timedelta(minutes=1),
               is_paused_upon_creation=False, **options)


with daily("timeout", dagrun_timeout=timedelta(seconds=40)):
    BashOperator(task_id="work", bash_command="sleep 300") >> EmptyOperator(task_id="end")

with daily("rescued"):
    @task
    def load(run_id=None):
        if run_id.startswith("scheduled"):
            raise ConnectionError("cannot reach postgres://etl:hunter2@warehouse/orders")

    load() >> EmptyOperator(task_id="end")

with daily("marked"):
    BashOperator(task_id="upload", bash_command="echo 'the bucket is full'; exit 1")

with daily("books"):
    BashOperator(task_id="close", bash_command="true", outlets=[LEDGER])

with DAG("hourly", schedule=f"{FIRED.minute} * * * *", start_date=FIRED - timedelta(minutes=1), is_paused_upon_creation=False):
    BashOperator(task_id="refresh", bash_command="true")

for name in ("later_one", "later_two"):
    with daily(name, LATER):
        BashOperator(task_id="work", bash_command="true")
