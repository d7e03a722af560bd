/* rank_variables.h - where the launchers of MPI jobs tell a process its place. */
#ifndef PW_PROTOCOL_RANK_VARIABLES_H
#define PW_PROTOCOL_RANK_VARIABLES_H

/*
 * For each launcher: the rank, the number of ranks, and the same two on this host. Slurm comes
 * late, since the ranks of an mpirun inside one of its jobs inherit its numbers.
 */
#define PW_RANK_VARIABLES                                                                          \
    {                                                                                              \
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK",             \
         "OMPI_COMM_WORLD_LOCAL_SIZE"},                                                            \
            {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"},                        \
            {"PALS_RANKID", "", "PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE"},                           \
            {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "", ""}, {"PMIX_RANK", "", "", ""},           \
    }

#endif
