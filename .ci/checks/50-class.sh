# A small generated class gets exactly the expected grades, though it is killed and restarted.
# Ten students are one of each kind that the generator knows.
. .ci/common.sh
says "10 students, all as expected" cargo bench --quiet --locked --profile dev --bench class -- 10
